"""Listmonk's campaign API and Buttondown's email API on loopback, as their specifications describe them."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

KEY = "k3y-of-the-api"


class ListProvider(HTTPServer):
    """`scripts[method]` lists what to do at its next requests: a status, "drop", "act and drop", or a function to
    call after acting. `mailed` gets a campaign each time that one goes out."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.campaigns, self.mailed, self.scripts = [], [], {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        pass  # a killed client


class Listmonk(ListProvider):
    name, authorization, tag = "listmonk", f"token digest:{KEY}", "{{ UnsubscribeURL }}"

    def answer(self, method, path, query, body, headers):
        if (method, path) == ("GET", "/api/campaigns"):
            found = [it for it in self.campaigns if set(query.get("tag", [])) <= set(it["tags"])]
            return 200, {"data": {"results": found if query.get("per_page") == ["all"] else found[:20]}}
        if (method, path) == ("POST", "/api/campaigns"):
            if not all(body.get(key) for key in ("name", "subject", "lists", "type", "content_type", "body")):
                return 400, {"message": "Invalid fields"}
            self.campaigns.append({"tags": []} | body | {"id": len(self.campaigns) + 1, "status": "draft"})
            return 200, {"data": self.campaigns[-1]}
        if method == "PUT" and (found := re.fullmatch(r"/api/campaigns/(\d+)/status", path)):
            campaign = self.campaigns[int(found[1]) - 1]
            if body["status"] != "running" or campaign["status"] not in ("draft", "paused"):
                return 400, {"message": "Only paused campaigns and drafts can be started."}
            self.mailed.append(campaign)
            campaign["status"] = "running"
            return 200, {"data": campaign}
        return 404, {"message": "Not Found"}


class Buttondown(ListProvider):
    name, authorization, tag = "buttondown", f"Token {KEY}", "{{ unsubscribe_url }}"

    def answer(self, method, path, query, body, headers):
        if (method, path) == ("GET", "/v1/emails"):
            page = int(query.get("page", [1])[0])
            return 200, {"results": self.campaigns[100 * (page - 1) : 100 * page], "count": len(self.campaigns)}
        if (method, path) == ("POST", "/v1/emails") and body.get("subject"):
            email = {"status": "about_to_send", "metadata": {}, "id": f"em_{len(self.campaigns)}"} | body
            self.campaigns.append(email)
        elif method == "PATCH" and (found := re.fullmatch(r"/v1/emails/em_(\d+)", path)):
            email = self.campaigns[int(found[1])]
            email |= body
        else:
            return 404, {"detail": "Not found"}
        if email["status"] == "about_to_send":
            if not headers["X-Buttondown-Live-Dangerously"]:
                return 400, {"code": "sending_requires_confirmation"}
            self.mailed.append(email)
        return 201 if method == "POST" else 200, email


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        action = (server.scripts.get(self.command) or [None]).pop(0)
        if action == "drop":
            return
        if self.headers["Authorization"] != server.authorization:
            status, answer = 403, {"message": f"invalid credentials: {self.headers['Authorization']}"}
        elif isinstance(action, int):
            status, answer = action, {"message": "Not now"}
        else:
            status, answer = server.answer(self.command, address.path, parse_qs(address.query), body, self.headers)
        if callable(action):
            action()
        if action != "act and drop":
            self.send_response(status)
            self.send_header("Location", self.path)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_POST = do_PUT = do_PATCH = do_GET

    def log_message(self, *arguments):
        pass
