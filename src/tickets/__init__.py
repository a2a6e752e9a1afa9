"""What a confirmation allows to be sent: the ticket, its grant, and the outbox."""
