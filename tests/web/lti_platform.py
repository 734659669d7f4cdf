"""A learning platform for tests: Open edX's LTI 1.3 code, behind a small web server.

Open edX makes and checks every signed message. What is here stores a roster and a gradebook, with
the habits of Moodle 4.5.5, or those in Canvas's source. It is a process with a Django of its own.

Usage: lti_platform.py TOOL_ORIGIN. It prints its own origin.
"""

import json
import sys
from datetime import datetime
from functools import cache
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
from lti_consumer.lti_1p3 import consumer as open_edx  # noqa: E402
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
# Open edX would check the same private key again for each request, which takes most of its time.
open_edx.PlatformKeyHandler = cache(open_edx.PlatformKeyHandler)
TOOL_SETTINGS = f"{SCOPE}tool-configuration"
PAGE = 2  # entries in a page of a list
ERROR_PAGE = "<!DOCTYPE html><html><head><title>Error</title></head></html>"
# Tests read and replace parts of this at /state. A grade's key is "ACTIVITY/USER".
state = {
    "canvas": False,
    "members": {},  # by course
    "groups": {},  # by user
    "activities": [],
    "scores": [],  # all that were accepted
    "grades": {},
    "overridden": {},  # Moodle keeps a teacher's grade apart; in Canvas it is one of `grades`
    "answers": {},  # the status with which a user's scores are refused: Moodle's lock is 500
    "hides_grades": False,
    "blocks_tool": False,  # as Moodle does a private address or an unusual port
    "down": False,
    "issuer": None,
    "tool": None,  # what it sent to register
}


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
        groups = state["groups"].get(data.user_id, [])
        known = {"$Moodle.Person.userGroupIds": ",".join(groups)}
        if state["canvas"]:
            known = {"$com.instructure.User.sectionNames": json.dumps(groups)}
        custom = state["activities"][int(number)]["custom"]
        made.set_custom_parameters({name: known.get(text, text) for name, text in custom.items()})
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
        getattr(self, self.parts[-1].removesuffix(".php").replace("-", "_"), self.missing)()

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
        self.answer({"status": 404, "reason": "Not Found"}, 404)

    def page(self, entries, name=None):
        """The next page's address is told by a token in which letter case matters."""
        start = int(self.query.get("pageToken", "QxZ0").removeprefix("QxZ"))
        link = f'<{ORIGIN}{urlsplit(self.path).path}?pageToken=QxZ{start + PAGE}>; rel="next"'
        more = {"Link": link} if start + PAGE < len(entries) else {}
        part = entries[start : start + PAGE]
        self.answer({name: part} if name else part, **more)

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

    def openid_configuration(self):
        self.answer(
            {
                "issuer": state["issuer"] or ORIGIN,
                "authorization_endpoint": f"{ORIGIN}/mod/lti/auth.php",
                "token_endpoint": ORIGIN
                + ("/login/oauth2/token" if state["canvas"] else "/mod/lti/token.php"),
                "jwks_uri": f"{ORIGIN}/mod/lti/certs.php",
                "registration_endpoint": f"{ORIGIN}/mod/lti/openid-registration.php",
            }
        )

    def openid_registration(self):
        """Canvas names no deployment yet."""
        if self.headers["Authorization"] != "Bearer registration":
            return self.answer("missing_registration_token", 401)
        tool = json.loads(self.body)
        if tool[TOOL_SETTINGS]["domain"] != urlsplit(tool[TOOL_SETTINGS]["target_link_uri"]).netloc:
            return self.answer("domain_targetlinkuri_mismatch", 400)
        state["tool"] = tool
        deployment = {} if state["canvas"] else {"deployment_id": "1"}
        self.answer(tool | {"client_id": "client", TOOL_SETTINGS: deployment})

    def token(self):
        if state["blocks_tool"]:
            return self.answer(ERROR_PAGE, 404)
        self.answer(consumer().access_token(dict(parse_qsl(self.body))))

    def chosen(self):
        made = consumer()
        made.enable_deep_linking("", "")
        items = made.check_and_decode_deep_linking_token(dict(parse_qsl(self.body))["JWT"])
        state["activities"] += [item | {"context": self.parts[0]} for item in items]
        self.answer("<h1>Activity added</h1>")

    def members(self):
        if self.allows("nrps/scope/contextmembership.readonly"):
            self.page(state["members"].get(self.parts[0], []), "members")

    def lineitems(self):
        if self.allows("ags/scope/lineitem.readonly"):
            self.page(
                [
                    item["lineItem"] | {"id": column_url(self.parts[0], number)}
                    for number, item in enumerate(state["activities"])
                    if item and item["context"] == self.parts[0]
                ]
            )

    def activity(self, scope):
        """A deleted one is None."""
        if self.allows(scope):
            return state["activities"][int(self.parts[2])] or self.missing()

    def results(self):
        if state["hides_grades"]:
            return self.answer({"reason": "Unauthorized"}, 401)
        if not (activity := self.activity("ags/scope/result.readonly")):
            return
        # Moodle scales the score to the column's maximum, but names the one that it had then.
        scale = 1 if state["canvas"] else activity["lineItem"]["scoreMaximum"] / 100
        self.page(
            [
                {"userId": key.split("/")[1]}
                | ({} if points is None else {"resultScore": points * scale, "resultMaximum": 100})
                for key, points in (state["grades"] | state["overridden"]).items()
                if key.startswith(f"{self.parts[2]}/")
            ]
        )

    def scores(self):
        if not self.activity("ags/scope/score"):
            return
        score = json.loads(self.body) | {"activity": int(self.parts[2])}
        if status := state["answers"].get(score["userId"]):
            return self.answer([], status)
        score["second"] = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        same = [s for s in state["scores"] if all(s[k] == score[k] for k in ("userId", "activity"))]
        if same and same[-1]["second"] >= score["second"] and not state["canvas"]:
            return self.answer("Refusing score with an earlier timestamp", 409)
        state["scores"].append(score)
        state["grades"][f"{score['activity']}/{score['userId']}"] = score.get("scoreGiven")
        self.answer("")


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Platform)
    ORIGIN = f"http://127.0.0.1:{server.server_port}"
    print(ORIGIN, flush=True)
    server.serve_forever()
