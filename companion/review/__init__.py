"""After the hand: what perfect play would have done, and what each player could fairly have known."""
