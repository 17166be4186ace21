"""The Pi API client. It knows blocks, levers and players, and nothing of lessons."""
