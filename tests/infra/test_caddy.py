"""Requests through the real Caddy, with the file that the installer gives it."""

import http.client
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from roundkeeper.server.listener import Listener
from roundkeeper.web.http import Response
from tests.support.caddy import caddy, free_port


def post(port, body):
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with closing(http.client.HTTPSConnection("localhost", port, timeout=60, context=context)) as connection:
        connection.request("POST", "/p/match/token", body)
        answer = connection.getresponse()
        return answer.status, answer.read()


def test_posts_that_come_during_a_restart_wait_and_each_arrives_whole(tmp_path):
    port, behind = free_port(), free_port()
    bodies = [f"Ход игрока {number}. ".encode() * 300 for number in range(12)]
    with caddy(tmp_path, port, behind, waits="15s"), ThreadPoolExecutor(len(bodies)) as pool:
        sent = []
        for body in bodies:
            sent.append(pool.submit(post, port, body))
            time.sleep(0.1)  # Each comes when those before it have found nobody listening.
        with Listener(port=behind) as listener:
            listener.start(lambda request: Response(200, request.body))
            assert [one.result() for one in sent] == [(200, body) for body in bodies]
            thread = b"x" * 2_000_000
            assert post(port, thread) == (200, thread)
