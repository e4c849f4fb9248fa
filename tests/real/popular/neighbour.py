"""Plays the internet in a network namespace of its own: a name server, and one page on every address."""

import http.server
import socket
import threading

ADDRESSES = {b"public": "93.184.216.34", b"private": "10.9.0.34"}


def answer_look_ups():
    """`public.example` and `private.example` exist, and no other name does."""
    listener = socket.socket(type=socket.SOCK_DGRAM)
    listener.bind(("", 53))
    while True:
        query, asker = listener.recvfrom(512)
        question = query[12 : query.index(0, 12) + 5]
        address = ADDRESSES.get(question[1 : 1 + question[0]])
        has_record = address is not None and question[-3] == 1
        head = query[:2] + bytes([0x81, 0x80 if address else 0x83, 0, 1, 0, has_record, 0, 0, 0, 0])
        record = b"\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4" + socket.inet_aton(address) if has_record else b""
        listener.sendto(head + question + record, asker)


class Page(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<html><title>Neighbour</title><body><p>Hello from the neighbour.</p></body></html>")

    def log_message(self, *_):
        pass


threading.Thread(target=answer_look_ups, daemon=True).start()
http.server.ThreadingHTTPServer(("", 80), Page).serve_forever()
