"""Clear: pieces leave along their arrows. Leaving never blocks anything, so it is solved on the blocker graph."""
