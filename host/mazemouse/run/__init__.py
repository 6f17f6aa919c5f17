"""The main job: explore, plan and race, on a real robot or a simulated one."""
