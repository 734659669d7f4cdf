"""A learning platform for tests: Open edX's LTI 1.3 code, behind a small web server.

Open edX makes and checks every signed message. What is here only stores a roster and a gradebook,
and refuses a score where Moodle's source does. It is a process of its own, with its own Django.

Usage: lti_platform.py TOOL_ORIGIN. It prints its own origin.
"""

import json
import sys
from datetime import datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import django
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.conf import settings

settings.configure(PLATFORM_NAME="Test platform", SECRET_KEY="test")
django.setup()

from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer  # noqa: E402
from lti_consumer.utils import get_data_from_cache  # noqa: E402

TOOL = sys.argv[1]
SCOPE = "https://purl.imsglobal.org/spec/lti-"
KEY = (
    rsa.generate_private_key(65537, 2048)
    .private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    .decode()
)
# Tests read and replace parts of this at /state.
state = {"members": {}, "activities": [], "scores": [], "down": False}


def consumer():
    return LtiAdvantageConsumer(
        ORIGIN,
        f"{TOOL}/lti/login/",
        f"{TOOL}/lti/launch/",
        "client",
        "1",
        KEY,
        "key",
        [f"{TOOL}/lti/launch/", f"{TOOL}/lti/choose/"],
        tool_keyset_url=f"{TOOL}/lti/keys/",
    )


def column_url(context, number):
    return f"{ORIGIN}/{context}/lineitems/{number}/lineitem?type_id=1"


def consumer_for(data):
    """`resource_link_id` is the activity's number, and is empty when one is being chosen."""
    made, number = consumer(), data.resource_link_id
    made.set_user_data(data.user_id, data.user_role, data.name, data.email, data.preferred_username)
    made.set_context_claim(data.context_id, context_title=f"Platform course {data.context_id}")
    made.enable_deep_linking(f"{TOOL}/lti/choose/", f"{ORIGIN}/{data.context_id}/chosen")
    made.enable_nrps(f"{ORIGIN}/{data.context_id}/members")
    made.set_resource_link_claim(number or "none")
    if number.isdigit():
        made.set_custom_parameters(state["activities"][int(number)]["custom"])
    column = column_url(data.context_id, number) if number.isdigit() else None
    made.enable_ags(f"{ORIGIN}/{data.context_id}/lineitems", column)
    return made


class Platform(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_GET(self):
        address = urlsplit(self.path)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.query = dict(parse_qsl(address.query))
        self.parts = address.path.strip("/").split("/")
        getattr(self, self.parts[-1].removesuffix(".php").replace(".", "_"), self.missing)()

    do_POST = do_GET

    def answer(self, value, status=200, **headers):
        data = (value if isinstance(value, str) else json.dumps(value)).encode()
        self.send_response(status)
        kind = "text/html; charset=utf-8" if isinstance(value, str) else "application/json"
        for name, text in {"Content-Type": kind, "Content-Length": len(data), **headers}.items():
            self.send_header(name, text)
        self.end_headers()
        self.wfile.write(data)

    def allows(self, scope):
        token = self.headers["Authorization"].removeprefix("Bearer ")
        if not state["down"] and consumer().check_token(token, [SCOPE + scope]):
            return True
        return self.answer("Down for maintenance", 503 if state["down"] else 401)

    def missing(self):
        self.answer("", 404)

    def state(self):
        state.update(json.loads(self.body or "{}"))
        self.answer(state)

    def framed(self):
        address = escape(self.path.replace("framed", "open"))
        self.answer(f'<iframe src="{address}" width="900" height="600"></iframe>')

    def open(self):
        number, user = self.query.get("activity", ""), self.query["user"]
        data = Lti1p3LaunchData(
            user_id=user,
            user_role=self.query.get("role", "student"),
            config_id="1",
            resource_link_id=number,
            preferred_username=self.query.get("login"),
            name=self.query.get("name", user),
            email=self.query.get("email"),
            context_id=self.parts[0],
            message_type="LtiResourceLinkRequest" if number else "LtiDeepLinkingRequest",
        )
        self.answer("", 302, Location=consumer_for(data).prepare_preflight_url(data))

    def auth(self):
        data = get_data_from_cache(self.query["lti_message_hint"])
        fields = consumer_for(data).generate_launch_request(self.query)
        inputs = "".join(f'<input name="{name}" value="{text}">' for name, text in fields.items())
        form = f'<form method="post" action="{self.query["redirect_uri"]}">{inputs}</form>'
        self.answer(form + "<script>document.forms[0].submit()</script>")

    def sign(self):
        """Signs any claims with the platform's key, for tests of launches that must be refused."""
        self.answer(consumer().key_handler.encode_and_sign(json.loads(self.body)))

    def certs(self):
        self.answer(consumer().get_public_keyset())

    def token(self):
        self.answer(consumer().access_token(dict(parse_qsl(self.body))))

    def chosen(self):
        made = consumer()
        made.enable_deep_linking("", "")
        items = made.check_and_decode_deep_linking_token(dict(parse_qsl(self.body))["JWT"])
        state["activities"] += [item | {"context": self.parts[0]} for item in items]
        self.answer("<h1>Activity added</h1>")

    def members(self):
        if self.allows("nrps/scope/contextmembership.readonly"):
            self.answer({"members": state["members"].get(self.parts[0], [])})

    def lineitems(self):
        if self.allows("ags/scope/lineitem.readonly"):
            found = [
                item["lineItem"] | {"id": column_url(self.parts[0], number)}
                for number, item in enumerate(state["activities"])
                if item["context"] == self.parts[0]
            ]
            self.answer(
                found, **{"Content-Type": "application/vnd.ims.lis.v2.lineitemcontainer+json"}
            )

    def scores(self):
        if not self.allows("ags/scope/score"):
            return
        score = json.loads(self.body) | {"activity": int(self.parts[2])}
        score["second"] = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        same = [s for s in state["scores"] if all(s[k] == score[k] for k in ("userId", "activity"))]
        if same and same[-1]["second"] >= score["second"]:
            return self.answer("Refusing score with an earlier timestamp", 409)
        state["scores"].append(score)
        self.answer("")


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Platform)
    ORIGIN = f"http://127.0.0.1:{server.server_port}"
    print(ORIGIN, flush=True)
    server.serve_forever()
