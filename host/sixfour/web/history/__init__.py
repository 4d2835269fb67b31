"""The statistics page, and the routes that read and correct the history."""
