"""Executors, pools and clocks."""
