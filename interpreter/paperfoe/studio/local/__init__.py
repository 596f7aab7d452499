"""The studio on this computer: a server for the page, a folder for the files, and a process for each lane."""
