"""Boards typed as text: cutting the text into blocks, and what the notations of all modes share."""
