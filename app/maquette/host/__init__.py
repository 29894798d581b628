"""What passes between Maquette and a running app, and how a run is judged."""
