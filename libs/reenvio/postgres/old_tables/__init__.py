"""The tables `events`, `attempts` and `deliveries` of release 0.1.0, for as long as an upgrade lasts.

Until `reenvio migrate --finish` drops them, both they and the new tables have everything, so old and new processes can
run side by side. A new process writes to both. What an old one writes is noted by a trigger, and copied by a new one.
"""
