<orders>
  <order id="1">
    <customer>Ada</customer>
    <item sku="pen"><price>1.50</price></item>
    <item sku="ink"><price>4.25</price></item>
  </order>
  <order id="2">
    <customer>Ben</customer>
    <item sku="pad"><price>2.00</price></item>
  </order>
</orders>
