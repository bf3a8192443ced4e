"""The transport's readers and timers, with no sockets and a made-up clock."""

import heapq
import random
import struct
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from billiards_vr.model.online import PROTOCOL
from billiards_vr.net.join_errors import JoinError
from billiards_vr.net.transport import LARGEST_DATAGRAM, frames
from billiards_vr.net.transport.greeting import check_answer, judge_greeting
from billiards_vr.net.transport.limits import LimitError
from billiards_vr.net.transport.reliable import MessageReceiver, MessageSender
from billiards_vr.net.transport.round_trip import PathTimer

HEADS = st.sampled_from([b"", struct.pack("!BH", 0, PROTOCOL), struct.pack("!BHB", 0, PROTOCOL, 0)])


@given(st.lists(st.integers(0, 9000), max_size=30), st.floats(0, 0.6), st.integers())
def test_messages_arrive_once_and_in_order_through_loss_repeats_and_overtaking(sizes, loss, seed):
    rng = random.Random(seed)
    messages = [rng.randbytes(size) for size in sizes]
    sender, receiver, heard, on_the_way = MessageSender(), MessageReceiver(9000), [], []
    for message in messages:
        sender.add(message)
    sender.add_end()

    def post(frame, now):
        for _ in range(0 if rng.random() < loss else rng.choice([1, 1, 2])):
            heapq.heappush(on_the_way, (now + rng.uniform(0, 4), frame))

    for now in range(5000):
        for frame in sender.due(now, timeout=5, window=24_000):
            post(frame, now)
        while on_the_way and on_the_way[0][0] <= now:
            _, frame = heapq.heappop(on_the_way)
            if frame[:1] == frames.SEGMENT:
                heard += receiver.take_segment(frame)
                post(receiver.ack(), now)
            else:
                sender.take_ack(frame)
        if sender.is_idle:
            break
    assert heard == messages
    assert receiver.has_ended
    assert sender.is_idle


def test_no_more_than_a_window_is_on_its_way():
    sender = MessageSender()
    sender.add(bytes(100_000))
    first = list(sender.due(0, timeout=1, window=8000))
    assert 8000 <= sum(map(len, first)) < 9200
    assert list(sender.due(0.9, timeout=1, window=8000)) == []
    assert list(sender.due(1, timeout=1, window=8000)) == first


SEGMENTS = st.builds(
    lambda number, length, data: struct.pack("!cII", frames.SEGMENT, number, length) + data,
    st.integers(0, 3),
    st.integers(0, 30) | st.just(2**32 - 1),
    st.binary(max_size=30),
)


@given(st.lists(SEGMENTS | st.binary()))
def test_any_segments_give_short_messages_or_a_limit_error(segments):
    receiver = MessageReceiver(20)
    with suppress(LimitError):
        for frame in segments:
            assert all(len(message) <= 20 for message in receiver.take_segment(frame))
            assert len(receiver.ack()) == 13


@given(st.binary() | st.binary(min_size=13, max_size=13))
def test_any_ack_leaves_the_sender_able_to_send(frame):
    sender = MessageSender()
    sender.add(bytes(50_000))
    list(sender.due(0, timeout=1, window=5000))
    with suppress(LimitError):
        sender.take_ack(frame)
    assert list(sender.due(1, timeout=1, window=5000))


@given(st.lists(st.binary() | st.builds(struct.Struct("!xdd").pack, st.floats(), st.floats())))
def test_any_timestamps_leave_a_sane_round_trip(timestamps):
    timer = PathTimer(0, guess=0.1)
    for now, frame in enumerate(timestamps):
        with suppress(LimitError):
            timer.take_timestamp(frame, now)
        assert timer.timestamp_if_due(now)
        assert 0 <= timer.round_trip < 10


@given(st.lists(st.binary() | st.integers(0, LARGEST_DATAGRAM).map(bytes)))
def test_datagrams_come_out_of_their_frames_as_they_went_in(datagrams):
    packed = frames.pack_datagrams(datagrams)
    assert [data for frame in packed for data in frames.unpack_datagrams(frame)] == datagrams


@given(st.binary() | st.lists(st.integers(0, 3)).map(bytes))
def test_any_frame_gives_whole_datagrams_or_a_limit_error(rest):
    with suppress(LimitError):
        datagrams = list(frames.unpack_datagrams(frames.DATAGRAMS + rest))
        assert sum(2 + len(data) for data in datagrams) == len(rest)


@given(HEADS, st.binary() | st.binary(min_size=32, max_size=32))
def test_no_made_up_greeting_or_answer_proves_a_key(head, rest):
    assert judge_greeting(head + rest, [b"key"], bytes(32))[1] is None
    with pytest.raises(JoinError):
        check_answer(head + rest, b"key", bytes(32))


def congested_times(delay, seconds):
    """When one end thinks so, if a timestamp sent at t takes `delay(t)`, or with None is lost."""
    ends, on_the_way, times = (PathTimer(0, 0.1), PathTimer(-500, 0.1)), [], []
    for now in (tick / 100 for tick in range(100 * seconds)):
        for side, end in enumerate(ends):
            if (timestamp := end.timestamp_if_due(now)) and (wait := delay(now)) is not None:
                heapq.heappush(on_the_way, (now + wait, 1 - side, timestamp))
        while on_the_way and on_the_way[0][0] <= now:
            _, side, timestamp = heapq.heappop(on_the_way)
            ends[side].take_timestamp(timestamp, now)
        if ends[0].is_congested(now):
            times.append(now)
    return times


def test_distance_jitter_loss_a_blackout_and_a_stall_are_not_congestion():
    rng = random.Random(0)

    def delay(now):
        if rng.random() < 0.05 or 20 < now < 23:
            return None
        return 0.15 + rng.uniform(0, 0.02) + (41 - now if 40 < now < 41 else 0)

    assert congested_times(delay, 200) == []


def test_a_queue_is_noticed_within_a_second_and_forgotten_after_five():
    times = congested_times(lambda now: 0.1 if 10 < now < 20 else 0.05, 40)
    assert 10 < times[0] < 11
    assert 24 < times[-1] < 26


def test_a_longer_route_stops_counting_as_a_queue():
    assert congested_times(lambda now: 0.1 if now > 10 else 0.05, 200)[-1] < 130
