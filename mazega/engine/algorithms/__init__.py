"""The named algorithms. `generational` holds those that are only a choice of operators."""
