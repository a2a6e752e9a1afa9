"""Classroom exercises: scenarios that call the api on a throwaway site, and can fail."""
