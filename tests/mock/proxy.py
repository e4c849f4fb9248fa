"""A company's proxy, for tests: `proxy.py URL`. It opens TLS itself, and leads every tunnel to the mock at that URL.

It writes authority.pem into the current folder, prints its own URL, and ends with its standard input.
"""

import socket
import socketserver
import ssl
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit


def certify(name, options):
    key = f"-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key -out {name}.pem -subj /CN={name}"
    subprocess.run(f"openssl req -x509 -days 1 {key} {options}".split(), check=True, capture_output=True)


def copy(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)


class Tunnel(socketserver.StreamRequestHandler):
    def handle(self):
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with suppress(OSError), TLS.wrap_socket(self.connection, server_side=True) as client:
            with socket.create_connection(("127.0.0.1", urlsplit(sys.argv[1]).port)) as server:
                threading.Thread(target=copy, args=(client, server), daemon=True).start()
                copy(server, client)
                client.shutdown(socket.SHUT_RDWR)


certify("authority", "")
extensions = "-addext subjectAltName=DNS:server.invalid -addext basicConstraints=CA:FALSE"
certify("server", f"-CA authority.pem -CAkey authority.key {extensions}")
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
TLS.load_cert_chain("server.pem", "server.key")
proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel)
proxy.daemon_threads = True
threading.Thread(target=proxy.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{proxy.server_address[1]}", flush=True)
sys.stdin.read()
