"""Pinned downloads and config templates, installed as golem_mod.server."""
