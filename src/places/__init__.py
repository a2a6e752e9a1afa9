"""The places of a site, how often each must be visited, and the rounds kept and missed."""
