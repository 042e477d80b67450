# The source that gives only teasers: its posts have a description and no body.
name: Drizzlecast Labs
company: Drizzlecast Weather
site_url: https://labs.drizzlecast.example/
tagline: Numerical forecasting at a fictional weather service.
format: rss
posts:
  - slug: rain-model-on-gpus
    title: Porting a 30-year-old rain model to GPUs
    days_ago: 4
    author: Forecast systems team
    categories: [GPU, CUDA, HPC]
    description: >-
      Our hourly forecast took 52 minutes to compute on 40 CPU servers. Keeping the whole grid in GPU memory and
      fusing its stencil kernels brought that down to 6 minutes on eight GPUs.

  - slug: storm-traffic
    title: Scaling Kubernetes on the weather forecast
    days_ago: 11
    author: Platform team
    categories: [Kubernetes, Reliability]
    description: >-
      Traffic to our radar maps rises twentyfold when a storm reaches a city, faster than new nodes can boot. Our
      Kubernetes clusters now scale up 30 minutes ahead of the rain, using our own forecast.

  - slug: observations-in-parquet
    title: Forty years of weather observations in Parquet
    days_ago: 240
    author: Climate data team
    categories: [Data Engineering, Parquet]
    description: >-
      Reading one station's history used to mean opening 14,000 daily CSV files. Sorting the archive by station and
      storing it as Parquet cut that query from 25 minutes to 3 seconds.
