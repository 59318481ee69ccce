<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid">
  <animation><frame tileid="5" duration="120"/><frame tileid="6" duration="120"/><frame tileid="7" duration="120"/></animation>
 </tile>
</tileset>
