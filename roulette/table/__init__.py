"""The table page: its drawings, the bet slip, and the windows that open over it."""
