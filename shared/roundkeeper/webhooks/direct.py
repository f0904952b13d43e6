"""One HTTP request to an address that the operator chose, through their proxy if they have one."""

from dataclasses import dataclass
from urllib.parse import unquote

import urllib3
from urllib3.exceptions import HTTPError, ProtocolError, ReadTimeoutError, SSLError

from roundkeeper.webhooks.calls import Answer, Request
from roundkeeper.webhooks.transport import USER_AGENT, NoAnswer

CONNECT_SECONDS, ANSWER_SECONDS = 4.0, 8.0


class AnswerLost(NoAnswer):
    """The request may have been carried out."""


@dataclass(frozen=True, repr=False)
class Direct:
    proxy: str = ""
    seconds: float = ANSWER_SECONDS

    def post(self, request: Request) -> Answer:
        """Send a POST, following no redirect. Raises `NoAnswer`, which says nothing of the address.

        Each call has a connection of its own: one that broke while idle would look like a lost answer.
        """
        headers = {"User-Agent": USER_AGENT, "Content-Type": request.content_type, **request.headers}
        timeout = urllib3.Timeout(connect=CONNECT_SECONDS, read=self.seconds)
        try:
            with self._pool() as pool:
                answer = pool.request(
                    "POST",
                    request.url,
                    body=request.body,
                    headers=headers,
                    timeout=timeout,
                    retries=False,
                    redirect=False,
                )
        except ReadTimeoutError:
            raise AnswerLost("timeout") from None
        except ProtocolError:
            raise AnswerLost("unreachable") from None
        except HTTPError as error:
            raise NoAnswer("certificate" if isinstance(error, SSLError) else "unreachable") from None
        return Answer(answer.status, body=answer.data)

    def _pool(self) -> urllib3.PoolManager:
        if not self.proxy:
            return urllib3.PoolManager()
        if self.proxy.startswith("socks"):
            from urllib3.contrib.socks import SOCKSProxyManager  # Only one server has PySocks.

            return SOCKSProxyManager(self.proxy)
        login = urllib3.util.parse_url(self.proxy).auth
        headers = urllib3.make_headers(proxy_basic_auth=login and unquote(login))
        return urllib3.ProxyManager(self.proxy, proxy_headers=headers)
