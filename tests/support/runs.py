"""Simulated runs of a profile and a build just as a test has made them, with no checks."""

from mazemouse.run.scenario import JOB, Scenario
from mazemouse.run.simulated import run_job


def simulate(maze, profile, options=None, world="physics", seed=0, spread=1.0, **more):
    """Returns the job and the robot. `more` is `built_as`, and the keywords of `run_job`."""
    job = {name: getattr(options or Scenario(), name) for name in JOB}
    scenario = Scenario(maze=maze, world=world, seed=seed, spread=spread, **job)
    return run_job(scenario.but(profile=profile, build=more.pop("built_as", None) or {}), **more)
