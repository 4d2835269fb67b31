"""What people type or save: text, sheets, names, dates and rosters."""
