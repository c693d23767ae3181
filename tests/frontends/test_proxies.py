"""The real process, behind proxies that forward to the stand-ins and nowhere else."""

import base64
import select
import shutil
import socket
import socketserver
import ssl
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.loopback import Loopback
from tests.support.process import environment
from tests.support.telegram import TOKENS

QUESTION = "What did the mover charge in the end?"


class Connection(socketserver.StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        with suppress(OSError):
            port, first_bytes = self.socks() if self.server.scheme != "http" else self.http()
            if port in self.server.routes:
                self.server.reached.add(port)
                with socket.create_connection(("127.0.0.1", self.server.routes[port])) as server:
                    server.sendall(first_bytes)
                    self.relay(server, closing=bool(first_bytes))

    def socks(self):
        read, send = self.rfile.read, self.request.sendall
        if 2 in read(read(2)[1]):  # a name and password are on offer
            send(b"\5\2")
            self.server.logins.add(read(read(2)[1]) + b":" + read(read(1)[0]))
            send(b"\1\0")
        else:
            send(b"\5\0")
        read(4 if read(4)[3] == 1 else read(1)[0])  # the host, as four bytes or a name
        port = int.from_bytes(read(2))
        send(b"\5\0\0\1" + bytes(6))
        return port, b""

    def http(self):
        method, url, _ = self.rfile.readline().decode().split()
        headers = []
        while (line := self.rfile.readline()).strip():
            if line.lower().startswith(b"proxy-authorization"):
                self.server.logins.add(base64.b64decode(line.split()[-1]))
            elif not line.lower().startswith(b"connection"):
                headers.append(line)
        if method == "CONNECT":
            self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            return int(url.rpartition(":")[2]), b""
        start = f"{method} {urlsplit(url).path} HTTP/1.1\r\nConnection: close\r\n".encode()
        return urlsplit(url).port, start + b"".join(headers) + b"\r\n"

    def relay(self, server, closing):
        """With `closing`, the client is told that this connection serves one request."""
        other = {server: self.request, self.request: server}
        while True:
            for end in select.select(list(other), [], [])[0]:
                if not (data := end.recv(65536)):
                    return
                if closing and end is server:
                    data, closing = data.replace(b"\r\n", b"\r\nConnection: close\r\n", 1), False
                other[end].sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, scheme, routes):
        super().__init__(("127.0.0.1", 0), Connection)
        self.scheme, self.routes, self.reached, self.logins = scheme, routes, set(), set()
        self.url = f"{scheme}://me:hunter2@127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()


@pytest.fixture(params=["http", "socks5", "socks"])
def proxy(request, bots, telegram, model, monkeypatch):
    """Telegram's address refuses connections; only the proxy knows the way to the stand-in."""
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with socket.socket() as blocked:
        blocked.bind(("127.0.0.1", 0))
        port = blocked.getsockname()[1]
        bots.settings["JOURNAL_TELEGRAM_API_URL"] = f"http://127.0.0.1:{port}"
        routes = {port: telegram.server_port, model.server_port: model.server_port}
        with Proxy(request.param, routes) as proxy:
            yield proxy
            proxy.shutdown()


def review_with_the_model(bots, reviewer, model, **settings):
    model.script["question"] = [{"question": QUESTION}]
    bots.command("add", "Took the cheaper mover")
    bots.start(**model.settings | settings)
    reviewer.send("/review")
    reviewer.sees(QUESTION)


def test_telegram_and_a_hosted_model_go_through_the_proxy(bots, reviewer, model, proxy):
    # Loopback too, but in a short form that is taken for a hosted server's name.
    hosted = f"http://127.1:{model.server_port}/v1"
    review_with_the_model(bots, reviewer, model, ALL_PROXY=proxy.url, OPENAI_BASE_URL=hosted)
    assert proxy.reached == set(proxy.routes)
    assert proxy.logins == {b"me:hunter2"}
    assert "hunter2" not in "".join(bots.output)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl for a certificate")
def test_https_is_tunnelled(bots, reviewer, telegram, model, proxy, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -addext"
    names = "subjectAltName=IP:127.0.0.1,DNS:127.1"
    subprocess.run([*make.split(), names, "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    for server in (telegram, model):
        server.socket = context.wrap_socket(server.socket, server_side=True)
    bots.settings |= {
        "JOURNAL_TELEGRAM_API_URL": bots.settings["JOURNAL_TELEGRAM_API_URL"].replace(":", "s:", 1),
        "SSL_CERT_FILE": str(certificate),
    }
    hosted = f"https://127.1:{model.server_port}/v1"
    review_with_the_model(bots, reviewer, model, HTTPS_PROXY=proxy.url, OPENAI_BASE_URL=hosted)
    assert proxy.reached == set(proxy.routes)


@pytest.mark.parametrize("setting", ["ALL_PROXY", "JOURNAL_PROXY"])
def test_a_model_on_this_machine_is_reached_directly(bots, reviewer, model, proxy, setting):
    review_with_the_model(bots, reviewer, model, **{setting: proxy.url})
    assert model.server_port not in proxy.reached


def test_a_proxy_given_to_setup_serves_the_bots(bots, recorder, proxy):
    answers = [TOKENS["recorder"], "127.0.0.1:7890", proxy.url, TOKENS["reviewer"], "", "", ""]
    said = bots.command("setup", input="\n".join(answers) + "\n").stderr
    assert "Cannot reach" in said and "will not do" in said and "@reviewer_bot" in said
    bots.start()
    recorder.send("Took the cheaper mover")
    recorder.sees("Noted")


def test_proxy_variables_count_in_the_settings_file_too(bots, recorder, proxy):
    file = Path(bots.settings["XDG_CONFIG_HOME"], "journal-bot", "settings.env")
    file.parent.mkdir(parents=True)
    file.write_text(f"ALL_PROXY={proxy.url}\n")
    bots.start()
    recorder.send("Took the cheaper mover")
    recorder.sees("Noted")


class Hub(Loopback):
    """Has every file, and each holds the same few bytes."""

    def serve(self, request):
        body = b"" if request.command == "HEAD" else b"weights"
        request.respond(200, body, ETag="1", **{"Content-Length": 7, "X-Repo-Commit": "a" * 40})


def test_a_model_is_downloaded_through_the_proxy(bots, proxy, tmp_path):
    download = (
        "from journal_bot import downloads, settings; settings.load_settings();"
        "print((downloads.download('some/model', ['file']) / 'file').read_text())"
    )
    with Hub() as hub:
        proxy.routes[hub.server_port] = hub.server_port
        network = {"all_proxy": proxy.url, "HF_ENDPOINT": hub.url, "HF_HUB_CACHE": str(tmp_path)}
        env = environment(bots.settings | network | {"HF_HUB_OFFLINE": "0", "HF_TOKEN": ""})
        assert subprocess.check_output([sys.executable, "-c", download], env=env) == b"weights\n"
    assert proxy.reached == {hub.server_port}


def test_a_proxy_of_an_unknown_kind_is_a_clear_error(bots):
    done = bots.command("run", check=False, JOURNAL_PROXY="socks4://me:hunter2@127.0.0.1:1")
    assert done.returncode == 1 and "socks5://" in done.stderr and "hunter2" not in done.stderr
