# The files in pages/ stand in for a service:
#   python3 -m http.server 8000 --bind 127.0.0.1 --directory examples/rest-to-ojai/pages
# A real one would also have a login, such as
#   token: ${env:SHOP_TOKEN}
url: ${shop}
