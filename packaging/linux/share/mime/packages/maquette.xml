<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-maquette">
    <comment>Maquette app</comment>
    <icon name="maquette"/>
    <glob pattern="*.maquette"/>
  </mime-type>
</mime-info>
