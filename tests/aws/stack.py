"""The deployed stack, imitated on moto in the caller's thread."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from secrets import token_hex
from threading import Condition

from roundkeeper.aws.wiring import aws_services
from roundkeeper.server import control
from roundkeeper.server.clock import ManualClock
from roundkeeper.store.ports import Hint
from tests.aws.bucket import serve_object
from tests.aws.cloud import Cloud
from tests.aws.edge import Edge
from tests.aws.functions import Function
from tests.aws.gateway import Gateway
from tests.aws.queues import Queue
from tests.aws.schedules import Schedule
from tests.aws.template import Template
from tests.support.hosts import AnyHost, answered

PASSES = 100


class Stack(AnyHost):
    """Nothing runs by itself: `drain` runs the workers.

    `prepare(function, client)` sees each AWS client that a function makes. `parameters` are the template's.
    """

    def __init__(self, *, parameters=None, prepare=None, bot=None, **options):
        super().__init__(**options)
        # A name of its own lets several stacks share moto's one account.
        given = {"OperatorTokenSha256": self.operator_digest, **(parameters or {})}
        given |= {"TelegramToken": bot.telegram_token, "VkToken": bot.vk_token} if bot else {}
        self._addresses = {"telegram_api": bot.telegram_api, "vk_api": bot.vk_api} if bot else {}
        self.template = Template(f"local-{token_hex(4)}", given)
        self._prepare = prepare
        self._ran_at = self.clock.now()
        self._by_name = {}
        with ExitStack() as self._held:
            self.cloud = Cloud(self.template, lambda queue, *sent: self._by_name[queue].put(*sent))
            self._held.callback(self.cloud.close)
            self._assemble()
            self._held = self._held.pop_all()

    def _assemble(self):
        described = self.template.resources("AWS::Serverless::Function").values()
        functions = [Function(self.template, properties, self._wire) for properties in described]
        self.functions = {function.name: function for function in functions}
        self.services = {function.name: function.services for function in functions}
        self.operator = self._wire(None, self.functions["api"].environment)
        self.schedules = [
            Schedule(one, event) for one in functions for event in one.events("ScheduleV2", "Schedule")
        ]
        changed, queues = Condition(), self.template.resources("AWS::SQS::Queue")
        for function in functions:
            for mapping in function.events("SQS"):
                name = mapping["Queue"].rpartition(":")[2]
                self._by_name[name] = Queue(function, mapping, queues[name], changed, self._reached)
        self.queues = {queue.worker.name: queue for queue in self._by_name.values()}
        self.gateway = Gateway(self.template, self.functions["api"])
        self.edge = Edge(self.template, {"api": self.gateway, "bucket": self._from_bucket})

    def _wire(self, function, environment):
        """The operator's services are those of no function, and their calls do not pass through `prepare`."""
        prepare = partial(self._prepare, function) if self._prepare else None
        services = aws_services(
            environment, self.cloud.clients_for(prepare) if function else self.cloud.clients
        )
        settings = services.settings
        settings = replace(settings, site_url=settings.site_url and self.url, loopback_webhooks=True)
        settings = replace(settings, bot=replace(settings.bot, **self._addresses))
        return replace(services, settings=settings, clock=self.clock)

    def _from_bucket(self, request):
        return serve_object(self.cloud.clients, self.cloud.bucket, request)

    def _reached(self):
        """Moving a manual clock without running it lets no delay run out."""
        return self._ran_at if isinstance(self.clock, ManualClock) else self.clock.now()

    def answer(self, request):
        if request.path == control.PATH and isinstance(self.clock, ManualClock):
            return answered(request, lambda sent: control.answer(sent, self.move_clock))
        return self.edge(request)

    def page(self, match_id, name):
        s3 = self.cloud.clients.s3
        try:
            return s3.get_object(Bucket=self.cloud.bucket, Key=f"m/{match_id}/{name}")["Body"].read()
        except s3.exceptions.NoSuchKey:
            return None

    def page_names(self, match_id):
        listing = self.cloud.clients.s3.list_objects_v2(Bucket=self.cloud.bucket, Prefix=f"m/{match_id}/")
        return [found["Key"].split("/", 2)[2] for found in listing.get("Contents", [])]

    def drain(self):
        """Return when no hint is ready."""
        while queue := next((queue for queue in self.queues.values() if queue.ready()), None):
            queue.deliver(queue.take())

    def run_schedules(self):
        """Fire each schedule once, and let the delays run out that are over by now."""
        self._ran_at = max(self._ran_at, self.clock.now())
        for schedule in self.schedules:
            schedule.fire()

    def move_clock(self, to, run=True):
        self.clock.move(to)
        if run:
            self.run_schedules()
            self._settle()
        return self.clock.now()

    def _settle(self):
        """Stands for the sweeps that would follow. What stays due unchanged is broken, and is let be."""
        tried = set()
        self.drain()
        for _ in range(PASSES):
            due = {
                (item["pk"], item["sk"], item["due"]) for item in self.operator.table.due(self.clock.now())
            }
            if not (left := due - tried):
                return
            tried |= left
            self.operator.hints.send(*(Hint(pk, sk) for pk, sk, _ in sorted(left)))
            self.drain()
