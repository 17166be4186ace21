"""Lesson files and blueprints, installed as golem_mod.worlds."""
