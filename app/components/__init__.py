"""What a view is declared with. None of it needs Panel to be imported, so a browser's worker can load a view too."""
