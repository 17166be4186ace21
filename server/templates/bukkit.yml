settings:
  allow-end: false
