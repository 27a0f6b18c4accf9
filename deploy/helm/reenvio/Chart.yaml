apiVersion: v2
name: reenvio
description: Sends a payments platform's webhooks, from your own Kafka and Postgres.
type: application
version: 0.3.0
appVersion: 0.3.0
keywords: [webhooks, kafka, payments]
