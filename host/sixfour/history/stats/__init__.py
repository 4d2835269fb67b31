"""Figures and ratings."""
