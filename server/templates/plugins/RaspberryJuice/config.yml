# The Pi API has no password, so `golem server start` refuses any other hostname.
hostname: 127.0.0.1
port: 4711
location: RELATIVE
hitclick: RIGHT
