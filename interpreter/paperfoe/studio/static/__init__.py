"""The studio as a site for any static host. Its lanes are workers that run Pyodide."""
