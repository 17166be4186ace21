"""The lesson panel, the teacher's page, the projector and the notebook."""
