"""Where runs execute: for a visitor as they ask, ahead of time for an export, or in a browser's worker."""
