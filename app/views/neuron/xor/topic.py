from ....components.layout import Plot, column
from ..topic import Topic, TopicState


class XorState(TopicState):
    pass


XOR = Topic("?", "?", [column(Plot("xor"))], [])
