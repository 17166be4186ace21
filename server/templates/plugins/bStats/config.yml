# Paper reports usage figures to bstats.org unless this is false.
enabled: false
