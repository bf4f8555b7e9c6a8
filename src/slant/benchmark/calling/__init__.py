"""Making calls: within providers' limits and the budget, and again after a passing fault."""
