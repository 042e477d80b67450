"""Which posts cover one launch, release or incident. event_members.sql groups them by the names found here."""
