"""Trains the shipped net again: python -m tests.safety.frozen_net"""

from src.base import shipped
from src.learning.urgency import train_net

if __name__ == "__main__":
    shipped.URGENCY_NET.write_bytes(train_net().to_bytes())
