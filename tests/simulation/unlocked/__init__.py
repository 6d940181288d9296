"""The site with its one lock taken out, from outside, for the simulation to catch."""
