"""From a homepage, feed or news sitemap to its stories."""
