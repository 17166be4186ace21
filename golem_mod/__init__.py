"""A block golem that shows a child how a machine learns."""
