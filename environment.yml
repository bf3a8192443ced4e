# The game, with a PyBullet that is already compiled: pip has none for Windows or macOS.
#   conda env create -f environment.yml
#   conda activate billiards-vr
name: billiards-vr
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pybullet>=3.25 # conda-forge's spelling of 3.2.5
  - pip>=25.1
  - pip:
      - --only-binary=pybullet # an error, and not a long compile, should pip ever want its own
      - .[plot]
