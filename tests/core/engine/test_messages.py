import pickle

from holotable_core.engine.messages import Message, either, listed, plural, sentences


def test_a_message_is_its_english_text_and_keeps_its_facts():
    message = Message("{player} has {chance:.0%}.", player="{Ana}", chance=0.5)
    assert message == "{Ana} has 50%."
    assert (message.template, message.arguments) == (
        "{player} has {chance:.0%}.",
        {"player": "{Ana}", "chance": 0.5},
    )


def test_counts_and_lists():
    assert [plural("{count} tile", "{count} tiles", n) for n in (0, 1, 1200)] == [
        "0 tiles",
        "1 tile",
        "1,200 tiles",
    ]
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert either("abc") == "a, b or c"
    assert sentences(Message("One."), None, Message(""), Message("Two.")) == "One. Two."


def test_the_parts_name_the_slots_of_inner_messages_too():
    message = Message("{who} plays {card}.", who=Message("{player}'s bot", player="Ana"), card="Ana")
    assert list(message.parts()) == [
        ("player", "Ana"),
        ("", "'s bot"),
        ("", " plays "),
        ("card", "Ana"),
        ("", "."),
    ]


def test_a_message_can_be_sent_to_another_process():
    copy = pickle.loads(pickle.dumps(plural("{count} of {all}", "{count} among {all}", 2, all=listed("ab"))))
    assert (copy, copy.plural, copy.arguments["all"].arguments["last"]) == (
        "2 among a and b",
        "{count} among {all}",
        "b",
    )
