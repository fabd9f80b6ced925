"""What each game engine needs beside the model."""
