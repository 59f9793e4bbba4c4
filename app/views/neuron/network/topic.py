from ....components.layout import Plot, column
from ..topic import Topic, TopicState


class NetworkState(TopicState):
    pass


NETWORK = Topic("?", "?", [column(Plot("network"))], [])
