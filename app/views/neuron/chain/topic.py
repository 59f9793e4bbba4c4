from ....components.layout import Plot, column
from ..topic import Topic, TopicState


class ChainState(TopicState):
    pass


CHAIN = Topic("?", "?", [column(Plot("chain"))], [])
