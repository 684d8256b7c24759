"""The least that a Streamlit page with a slider and a Plotly chart can be."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st  # noqa: TID251

overlap = st.slider("Overlap", 0.0, 1.0, 0.3, 0.05)
x, y = np.random.default_rng(0).normal(size=(2, 420))
st.plotly_chart(go.Figure(go.Scatter(x=x, y=x + overlap * y, mode="markers")))
