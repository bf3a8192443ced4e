"""What everyone in the bar shares: the table, the screens, and who may do what with them."""
