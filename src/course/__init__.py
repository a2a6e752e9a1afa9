"""The class's parts: the sample, the textbook's build, the replay pack and acceptance."""
