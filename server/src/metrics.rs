//! What a node counts, for Prometheus. No label holds anything that a client chose.

use crate::{
    error::{Error, Result},
    store::jobs::Depth,
    time::Time,
};
use playproof_verifier::Invalid;
use prometheus::{
    Gauge, GaugeVec, HistogramOpts, HistogramVec, IntCounterVec, Opts, TextEncoder, core::Collector,
};
use std::time::Duration;

const SECONDS: [f64; 13] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];

pub struct Metrics {
    requests: IntCounterVec,
    latency: HistogramVec,
    verdicts: IntCounterVec,
}

fn named(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace("playproof")
}

const VALID: &str = "the names are constants";

impl Default for Metrics {
    fn default() -> Self {
        let requests = named("requests_total", "Requests answered");
        let latency = named("request_duration_seconds", "From a request's head to its answer");
        let latency = HistogramOpts::from(latency).buckets(SECONDS.into());
        let verdicts = named("verdicts_total", "Replays judged, by reason or as `valid`");
        let verdicts = IntCounterVec::new(verdicts, &["reason"]).expect(VALID);
        verdicts.with_label_values(&["valid"]);
        Self {
            requests: IntCounterVec::new(requests, &["method", "route", "status"]).expect(VALID),
            latency: HistogramVec::new(latency, &["method", "route"]).expect(VALID),
            verdicts,
        }
    }
}

impl Metrics {
    /// `route` is the pattern that matched, if one did.
    pub fn request(&self, method: &str, route: Option<&str>, status: &str, took: Duration) {
        let is_usual = matches!(method, "GET" | "HEAD" | "POST" | "PATCH" | "DELETE" | "OPTIONS");
        let (method, route) = (if is_usual { method } else { "other" }, route.unwrap_or("other"));
        self.requests.with_label_values(&[method, route, status]).inc();
        self.latency.with_label_values(&[method, route]).observe(took.as_secs_f64());
    }

    pub fn verdict(&self, fault: Option<&Invalid>) {
        let reason = fault.map_or("valid", |invalid| invalid.reason.name());
        self.verdicts.with_label_values(&[reason]).inc();
    }

    /// In Prometheus's text format. `jobs` is `None` while the database is away.
    pub fn render(&self, writes_waiting: usize, jobs: Option<(Depth, Time)>) -> Result<String> {
        let mut families = self.requests.collect();
        families.extend(self.latency.collect().into_iter().chain(self.verdicts.collect()));
        let mut gauge = |name, help, value: f64| {
            let gauge = Gauge::with_opts(named(name, help)).expect(VALID);
            gauge.set(value);
            families.extend(gauge.collect());
        };
        gauge("writes_waiting", "Writes that wait for their turn", writes_waiting as f64);
        gauge("database_up", "Whether the database answers", u8::from(jobs.is_some()).into());
        if let Some((depth, now)) = jobs {
            let age = depth.oldest.map_or(0.0, |oldest| (now.0 - oldest.0) as f64 / 1000.0);
            gauge("oldest_job_age_seconds", "The age of the oldest job that has not ended", age);
            let jobs = named("queue_depth", "Jobs that have not ended, on all nodes together");
            let jobs = GaugeVec::new(jobs, &["state"]).expect(VALID);
            jobs.with_label_values(&["queued"]).set(depth.queued as f64);
            jobs.with_label_values(&["running"]).set(depth.running as f64);
            families.extend(jobs.collect());
        }
        families.retain(|family| !family.get_metric().is_empty());
        TextEncoder::new().encode_to_string(&families).map_err(Error::failed)
    }
}
