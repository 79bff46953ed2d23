"""A web server on loopback whose answers a test writes, well behaved or not."""
import contextlib
import socket
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def reply(body=b"", status=200, length=True, **headers):
    """`length` is the Content-Length: True for the real one, None for none."""
    def answer(request):
        request.send_response(status)
        for name, value in headers.items():
            request.send_header(name.replace("_", "-"), value)
        if length is not None:
            request.send_header("Content-Length", str(len(body) if length is True else length))
        request.end_headers()
        request.wfile.write(body)
    return answer


def redirect(location):
    return reply(status=302, Location=location)


def hang_up(request):
    request.close_connection = True


def silence(request):
    request.server.stopping.wait()


def endless(piece, pause):
    def answer(request):
        reply(length=None)(request)
        while not request.server.stopping.wait(pause):
            request.wfile.write(piece)
    return answer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.time = time.monotonic()
        self.server.requests.append(self)
        answers = self.server.routes.get(self.path, [reply(status=404)])
        with contextlib.suppress(OSError):
            (answers.pop(0) if len(answers) > 1 else answers[0])(self)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    connections = 0
    accepts = True  # or it closes each connection unread

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if certificate else ''}://127.0.0.1:{self.server_port}"
        self.routes, self.requests, self.stopping = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def verify_request(self, request, client_address):
        self.connections += 1
        return self.accepts

    def serve(self, path, *answers):
        """Gives the answers in turn, and then the last for ever. Returns the URL."""
        self.routes[path] = list(answers)
        return self.url + path

    def paths(self):
        return [request.path for request in self.requests]

    def refuse_connections(self):
        """The port stays ours, so no other program can come to answer on it."""
        self.stop()
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.socket.bind(self.server_address)

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()
